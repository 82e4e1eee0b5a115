-- Shipping priority
-- ordered
IMPORT '$SCRIPTS/tables.macro';
customer = load_customer();
orders = load_orders();
lineitem = load_lineitem();

builders = FILTER customer BY c_mktsegment == 'BUILDING';
placed = FILTER orders BY o_orderdate < '1995-03-15';
unshipped = FILTER lineitem BY l_shipdate > '1995-03-15';
their_orders = JOIN builders BY c_custkey, placed BY o_custkey;
items = JOIN their_orders BY o_orderkey, unshipped BY l_orderkey;
volumes = FOREACH items GENERATE l_orderkey, o_orderdate, o_shippriority, l_extendedprice * (1 - l_discount) AS volume;
groups = GROUP volumes BY (l_orderkey, o_orderdate, o_shippriority);
revenues = FOREACH groups GENERATE group.l_orderkey, SUM(volumes.volume) AS revenue, group.o_orderdate AS o_orderdate,
    group.o_shippriority;
sorted = ORDER revenues BY revenue DESC, o_orderdate;
result = LIMIT sorted 10;
STORE result INTO '$OUT/0';
