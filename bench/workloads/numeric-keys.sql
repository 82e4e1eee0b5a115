SELECT ts // 60000, action, avg(revenue), min(seconds) FROM views GROUP BY ALL;
