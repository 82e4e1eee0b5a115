SELECT owner, ts, name, age
FROM (SELECT CASE WHEN seconds < 300 THEN 'ba0u' ELSE who END AS owner, ts FROM views) FULL JOIN users ON owner = name;
