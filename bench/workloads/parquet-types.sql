SELECT day, hour(moment), discount, sum(price * (1 - discount) * quantity) FROM sales
WHERE day >= DATE '2023-11-15' AND moment < TIMESTAMP '2024-07-01 12:00:00' AND price > 5 GROUP BY ALL;
