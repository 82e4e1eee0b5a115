-- Suppliers who kept orders waiting
-- ordered
IMPORT '$SCRIPTS/tables.macro';
supplier = load_supplier();
lineitem = load_lineitem();
orders = load_orders();
nation = load_nation();

by_order = GROUP lineitem BY l_orderkey;
counted = FOREACH by_order {
    late = FILTER lineitem BY l_receiptdate > l_commitdate;
    all_suppliers = DISTINCT lineitem.l_suppkey;
    late_suppliers = DISTINCT late.l_suppkey;
    GENERATE group AS orderkey, COUNT(all_suppliers) AS suppliers, COUNT(late_suppliers) AS late_suppliers;
};
one_to_blame = FILTER counted BY suppliers > 1 AND late_suppliers == 1;
saudi_arabia = FILTER nation BY n_name == 'SAUDI ARABIA';
saudis = JOIN supplier BY s_nationkey, saudi_arabia BY n_nationkey;
late_items = FILTER lineitem BY l_receiptdate > l_commitdate;
supplied = JOIN late_items BY l_suppkey, saudis BY s_suppkey;
finished = FILTER orders BY o_orderstatus == 'F';
waiting = JOIN supplied BY l_orderkey, finished BY o_orderkey, one_to_blame BY orderkey;
groups = GROUP waiting BY s_name;
counts = FOREACH groups GENERATE group AS s_name, COUNT(waiting) AS numwait;
sorted = ORDER counts BY numwait DESC, s_name;
result = LIMIT sorted 100;
STORE result INTO '$OUT/0';
