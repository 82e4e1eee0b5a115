views = LOAD '$DATA/views.tsv' AS (who:chararray, project:chararray, page:chararray, action:int,
    seconds:int, ts:long, revenue:double, info:map[]);
narrow = FOREACH views GENERATE ts, revenue;
result = RANK narrow BY revenue DESC DENSE;
STORE result INTO '$OUT/0';
