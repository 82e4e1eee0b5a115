views = LOAD '$DATA/views.tsv' AS (who:chararray, project:chararray, page:chararray, action:int,
    seconds:int, ts:long, revenue:double, info:map[]);
users = LOAD '$DATA/users.tsv' AS (name:chararray, age:int, city:chararray);
cities = LOAD '$DATA/cities.tsv' AS (town:chararray, country:chararray);
visits = JOIN views BY who, users BY name;
placed = JOIN visits BY city, cities BY town;
groups = GROUP placed BY (country, project);
result = FOREACH groups GENERATE FLATTEN(group), SUM(placed.seconds), MAX(placed.age);
STORE result INTO '$OUT/0';
