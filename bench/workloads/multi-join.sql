SELECT country, project, sum(seconds), max(age)
FROM views JOIN users ON who = name JOIN cities ON city = town GROUP BY country, project;
