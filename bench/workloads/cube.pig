views = LOAD '$DATA/views.tsv' AS (who:chararray, project:chararray, page:chararray, action:int,
    seconds:int, ts:long, revenue:double, info:map[]);
cubed = CUBE views BY CUBE(project, action);
result = FOREACH cubed GENERATE FLATTEN(group), COUNT_STAR(cube), SUM(cube.seconds);
STORE result INTO '$OUT/0';
