visits = LOAD 'visits' AS (page:chararray, user:chararray);
users = GROUP visits BY user;
paths = FOREACH users GENERATE group, BagToString(visits.page);
STORE paths INTO 'paths';
