-- Global sales opportunity
-- ordered
IMPORT '$SCRIPTS/tables.macro';
customer = load_customer();
orders = load_orders();

coded = FOREACH customer GENERATE c_custkey, c_acctbal, SUBSTRING(c_phone, 0, 2) AS cntrycode;
chosen = FILTER coded BY cntrycode IN ('13', '31', '23', '29', '30', '18', '17');
in_credit = FILTER chosen BY c_acctbal > 0.0;
everything = GROUP in_credit ALL;
average = FOREACH everything GENERATE AVG(in_credit.c_acctbal) AS balance;
rich = FILTER chosen BY c_acctbal > average.balance;
their_orders = JOIN rich BY c_custkey LEFT OUTER, orders BY o_custkey;
idle = FILTER their_orders BY o_custkey IS NULL;
groups = GROUP idle BY cntrycode;
totals = FOREACH groups GENERATE group AS cntrycode, COUNT(idle), SUM(idle.c_acctbal);
result = ORDER totals BY cntrycode;
STORE result INTO '$OUT/0';
