-- Large volume customer
-- ordered
IMPORT '$SCRIPTS/tables.macro';
customer = load_customer();
orders = load_orders();
lineitem = load_lineitem();

by_order = GROUP lineitem BY l_orderkey;
quantities = FOREACH by_order GENERATE group AS l_orderkey, SUM(lineitem.l_quantity) AS quantity;
large = FILTER quantities BY quantity > 300;
large_orders = JOIN orders BY o_orderkey, large BY l_orderkey;
named = JOIN customer BY c_custkey, large_orders BY o_custkey;
report = FOREACH named GENERATE c_name, c_custkey, o_orderkey, o_orderdate, o_totalprice, quantity;
sorted = ORDER report BY o_totalprice DESC, o_orderdate;
result = LIMIT sorted 100;
STORE result INTO '$OUT/0';
