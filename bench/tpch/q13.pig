-- Customer distribution
-- ordered
IMPORT '$SCRIPTS/tables.macro';
customer = load_customer();
orders = load_orders();

ordinary = FILTER orders BY NOT (o_comment MATCHES '.*special.*requests.*');
their_orders = JOIN customer BY c_custkey LEFT OUTER, ordinary BY o_custkey;
by_customer = GROUP their_orders BY c_custkey;
counts = FOREACH by_customer GENERATE COUNT(their_orders.o_orderkey) AS c_count;
by_count = GROUP counts BY c_count;
distribution = FOREACH by_count GENERATE group AS c_count, COUNT(counts) AS custdist;
result = ORDER distribution BY custdist DESC, c_count DESC;
STORE result INTO '$OUT/0';
