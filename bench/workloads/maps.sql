SELECT split_part(substr(info, 6), ',', 1), CAST(substr(info, length(info) - 1, 1) AS int), sum(revenue)
FROM views GROUP BY ALL;
