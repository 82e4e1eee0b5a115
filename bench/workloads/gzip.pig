packed = LOAD '$DATA/packed' AS (who:chararray, project:chararray, page:chararray, action:int,
    seconds:int, ts:long, revenue:double, info:map[]);
groups = GROUP packed BY project;
result = FOREACH groups GENERATE group, COUNT_STAR(packed), SUM(packed.revenue);
STORE result INTO '$OUT/0';
