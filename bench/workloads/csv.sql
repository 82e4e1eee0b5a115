SELECT project, month(ts), count(*), sum(revenue), max(info) FROM exported
WHERE who IS NOT NULL AND seconds > 30 GROUP BY project, month(ts);
