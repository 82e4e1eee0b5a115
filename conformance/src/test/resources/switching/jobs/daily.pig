IMPORT 'lib/counts.macro';
visits = LOAD 'hdfs:///logs/$DAY' AS (page:chararray, user:chararray);
pages = count_by(visits, page);
STORE pages INTO '$OUT';
