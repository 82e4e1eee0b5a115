SELECT who, array_join(transform(sort_array(collect_list(struct(ts, project))), visit -> visit.project), ',')
FROM views WHERE who IS NOT NULL GROUP BY who;
