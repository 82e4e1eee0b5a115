SELECT project, sum(revenue), max(page) FROM columnar WHERE seconds > 60 GROUP BY project;
