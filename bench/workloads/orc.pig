-- not on apache-pig
views = LOAD '$DATA/views.orc' USING OrcStorage();
clicks = FILTER views BY action == 1 AND who IS NOT NULL;
groups = GROUP clicks BY (project, seconds / 60);
result = FOREACH groups GENERATE FLATTEN(group), COUNT_STAR(clicks), SUM(clicks.revenue), MAX(clicks.ts);
STORE result INTO '$OUT/0';
