-- stores.expected has the cells that Apache Pig 0.18 stored for this script.
%declare H 'org.apache.pig.backend.hadoop.hbase.HBaseStorage'

typed = LOAD 'typed.tsv' AS (id:chararray, i:int, l:long, f:float, d:double, b:boolean, s:chararray,
    bi:biginteger, bd:bigdecimal, dt:datetime, t:(x:int, y:chararray), items:{(x:int)}, m:map[]);
rows = FOREACH typed GENERATE id .. items, TOMAP('x', i), m;
STORE rows INTO 'hbase://$NAMESPACE:text' USING $H('a:i a:l a:f a:d a:b a:s a:bi a:bd a:dt a:t a:items a:m b:tag_*');
rows = FOREACH typed GENERATE CONCAT(id, '-few'), i;
STORE rows INTO 'hbase://$NAMESPACE:text' USING $H('a:i a:j', '-noWAL -loadKey -timestamp 77');
rows = FOREACH typed GENERATE CONCAT(id, '-dated'), ToDate(99L), s;
STORE rows INTO 'hbase://$NAMESPACE:text' USING $H('a:s', '-includeTimestamp');

rows = FOREACH typed GENERATE (i IS NULL ? -1 : i), i .. s, TOMAP('n', i, 'z', s);
STORE rows INTO 'hbase://$NAMESPACE:binary' USING $H('a:i a:l a:f a:d a:b a:s b:*', '-caster HBaseBinaryConverter');

changes = LOAD 'changes.tsv' AS (id, time:long, deleted:boolean, value);
STORE changes INTO 'hbase://$NAMESPACE:changes' USING $H('a:value', '-includeTimestamp true -includeTombstone true');
