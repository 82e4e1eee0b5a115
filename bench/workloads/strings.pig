views = LOAD '$DATA/views.tsv' AS (who:chararray, project:chararray, page:chararray, action:int,
    seconds:int, ts:long, revenue:double, info:map[]);
result = FOREACH views GENERATE CONCAT(LOWER(page), '/', project), SUBSTRING(who, 1, 4), REPLACE(page, '_', ' '),
    (seconds > 300 ? 'long' : 'short'), (chararray) seconds;
STORE result INTO '$OUT/0';
