views = LOAD '$DATA/views.tsv' AS (who:chararray, project:chararray, page:chararray, action:int,
    seconds:int, ts:long, revenue:double, info:map[]);
groups = GROUP views BY (ts / 60000, action);
result = FOREACH groups GENERATE FLATTEN(group), AVG(views.revenue), MIN(views.seconds);
STORE result INTO '$OUT/0';
