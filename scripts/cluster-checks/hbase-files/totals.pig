-- Joins two tables of three regions each, and stores the result in a third.
REGISTER shouting.jar;
customers = LOAD 'hbase://$NAMESPACE:customers' USING Shouting('a:region a:street', '-loadKey')
    AS (id:int, region:chararray, street:chararray);
sales = LOAD 'hbase://$NAMESPACE:sales' USING org.apache.pig.backend.hadoop.hbase.HBaseStorage(
    'a:customer a:day b:cents', '-caster HBaseBinaryConverter') AS (customer:int, day:int, cents:long);
joined = JOIN sales BY customer, customers BY id;
totals = FOREACH (GROUP joined BY (id, region)) GENERATE FLATTEN(group), SUM(joined.cents);
STORE totals INTO 'hbase://$NAMESPACE:$OUTPUT' USING org.apache.pig.backend.hadoop.hbase.HBaseStorage('a:region b:cents');
