SELECT who, string_agg(project, ',' ORDER BY ts) FROM views WHERE who IS NOT NULL GROUP BY who;
