-- Shipping modes and order priority
-- ordered
IMPORT '$SCRIPTS/tables.macro';
orders = load_orders();
lineitem = load_lineitem();

late = FILTER lineitem BY l_shipmode IN ('MAIL', 'SHIP') AND l_commitdate < l_receiptdate AND l_shipdate < l_commitdate
    AND l_receiptdate >= '1994-01-01' AND l_receiptdate < '1995-01-01';
items = JOIN orders BY o_orderkey, late BY l_orderkey;
marked = FOREACH items GENERATE l_shipmode, (o_orderpriority IN ('1-URGENT', '2-HIGH') ? 1 : 0) AS high,
    (o_orderpriority != '1-URGENT' AND o_orderpriority != '2-HIGH' ? 1 : 0) AS low;
groups = GROUP marked BY l_shipmode;
counts = FOREACH groups GENERATE group AS l_shipmode, SUM(marked.high), SUM(marked.low);
result = ORDER counts BY l_shipmode;
STORE result INTO '$OUT/0';
