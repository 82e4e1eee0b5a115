views = LOAD '$DATA/views.tsv' AS (who:chararray, project:chararray, page:chararray, action:int,
    seconds:int, ts:long, revenue:double, info:map[]);
result = FOREACH views GENERATE who, ts, SUM(seconds) OVER (PARTITION BY who ORDER BY ts),
    LAG(ts) OVER (PARTITION BY who ORDER BY ts);
STORE result INTO '$OUT/0';
