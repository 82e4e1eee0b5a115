SELECT project, floor(seconds / 60)::INT, count(*), sum(revenue), max(ts) FROM columnar WHERE action = 1 AND who IS NOT NULL GROUP BY ALL;
