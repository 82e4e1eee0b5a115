views = LOAD '$DATA/views.tsv' AS (who:chararray, project:chararray, page:chararray, action:int,
    seconds:int, ts:long, revenue:double, info:map[]);
known = FILTER views BY who IS NOT NULL;
groups = GROUP known BY who;
result = FOREACH groups {
    visits = ORDER known BY ts;
    GENERATE group, BagToString(visits.project, ',');
};
STORE result INTO '$OUT/0';
