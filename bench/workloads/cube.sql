SELECT project, action, count(*), sum(seconds) FROM views GROUP BY CUBE (project, action);
