-- Top supplier
-- ordered
IMPORT '$SCRIPTS/tables.macro';
lineitem = load_lineitem();
supplier = load_supplier();

quarter = FILTER lineitem BY l_shipdate >= '1996-01-01' AND l_shipdate < '1996-04-01';
volumes = FOREACH quarter GENERATE l_suppkey, l_extendedprice * (1 - l_discount) AS volume;
by_supplier = GROUP volumes BY l_suppkey;
revenues = FOREACH by_supplier GENERATE group AS supplier_no, SUM(volumes.volume) AS total_revenue;
everything = GROUP revenues ALL;
highest = FOREACH everything GENERATE MAX(revenues.total_revenue) AS revenue;
best = FILTER revenues BY total_revenue == highest.revenue;
named = JOIN supplier BY s_suppkey, best BY supplier_no;
report = FOREACH named GENERATE s_suppkey, s_name, s_address, s_phone, total_revenue;
result = ORDER report BY s_suppkey;
STORE result INTO '$OUT/0';
