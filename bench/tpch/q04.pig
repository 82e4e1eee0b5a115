-- Order priority checking
-- ordered
IMPORT '$SCRIPTS/tables.macro';
orders = load_orders();
lineitem = load_lineitem();

quarter = FILTER orders BY o_orderdate >= '1993-07-01' AND o_orderdate < '1993-10-01';
late = FILTER lineitem BY l_commitdate < l_receiptdate;
by_order = COGROUP quarter BY o_orderkey, late BY l_orderkey;
with_late = FILTER by_order BY NOT IsEmpty(late);
late_orders = FOREACH with_late GENERATE FLATTEN(quarter);
groups = GROUP late_orders BY o_orderpriority;
counts = FOREACH groups GENERATE group AS o_orderpriority, COUNT(late_orders);
result = ORDER counts BY o_orderpriority;
STORE result INTO '$OUT/0';
