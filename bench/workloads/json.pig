-- not on apache-pig
events = LOAD '$DATA/events.json' USING JsonLoader();
known = FILTER events BY who IS NOT NULL AND visit.action > 1;
visits = FOREACH known GENERATE project, ts, visit.revenue AS revenue, SIZE(tags) AS tags;
result = FOREACH (GROUP visits BY project) GENERATE group, COUNT_STAR(visits), MAX(visits.ts), SUM(visits.revenue),
    SUM(visits.tags);
STORE result INTO '$OUT/0';
