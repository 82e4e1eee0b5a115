SELECT who, ts, sum(seconds) OVER (PARTITION BY who ORDER BY ts), lag(ts) OVER (PARTITION BY who ORDER BY ts) FROM views;
