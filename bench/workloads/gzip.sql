SELECT project, count(*), sum(revenue) FROM packed GROUP BY project;
