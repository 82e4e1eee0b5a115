-- Returned item reporting
-- ordered
IMPORT '$SCRIPTS/tables.macro';
customer = load_customer();
orders = load_orders();
lineitem = load_lineitem();
nation = load_nation();

quarter = FILTER orders BY o_orderdate >= '1993-10-01' AND o_orderdate < '1994-01-01';
returned = FILTER lineitem BY l_returnflag == 'R';
their_orders = JOIN customer BY c_custkey, quarter BY o_custkey;
items = JOIN their_orders BY o_orderkey, returned BY l_orderkey;
located = JOIN items BY c_nationkey, nation BY n_nationkey;
volumes = FOREACH located GENERATE c_custkey, c_name, c_acctbal, c_phone, n_name, c_address, c_comment,
    l_extendedprice * (1 - l_discount) AS volume;
groups = GROUP volumes BY (c_custkey, c_name, c_acctbal, c_phone, n_name, c_address, c_comment);
losses = FOREACH groups GENERATE group.c_custkey, group.c_name, SUM(volumes.volume) AS revenue, group.c_acctbal,
    group.n_name, group.c_address, group.c_phone, group.c_comment;
sorted = ORDER losses BY revenue DESC;
result = LIMIT sorted 20;
STORE result INTO '$OUT/0';
