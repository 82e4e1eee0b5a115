SELECT project, count(*), max(ts), sum(visit.revenue), sum(size(tags)) FROM events
WHERE who IS NOT NULL AND visit.action > 1 GROUP BY project;
