-- Apache Pig gives other answers here, or fails. So differences.expected is not its recording. Run stores.pig first.
REGISTER shouting.jar;

-- A row stays even if it lacks the columns that the script reads. Its values for the others never leave the server.
people = LOAD 'hbase://$NAMESPACE:people' USING HBaseStorage('a:name a:age b:*', '-loadKey') AS (id, name, age, others);
rows = FOREACH people GENERATE id, name;
STORE rows INTO 'differences/projected';
people = LOAD 'hbase://$NAMESPACE:people' USING HBaseStorage('a:name a:age') AS (name, age);
rows = FOREACH (GROUP people ALL) GENERATE COUNT_STAR(people);
STORE rows INTO 'differences/counted';
people = LOAD 'hbase://$NAMESPACE:people' USING Shouting\$Cells('a:name a:age b:*', '-lt 4') AS (name, age, others);
rows = FOREACH people GENERATE name;
STORE rows INTO 'differences/received';

-- A prefix takes nothing from a whole family.
rows = LOAD '$NAMESPACE:people' USING HBaseStorage('a:* a:a*', '-loadKey -lt 4');
STORE rows INTO 'differences/overlapping';
rows = LOAD 'hbase://$NAMESPACE:people' USING HBaseStorage('a:name', '-gt 7 -lt 2');
STORE rows INTO 'differences/no_keys';

-- A subclass that changes the rows gets every field.
people = LOAD 'hbase://$NAMESPACE:people' USING Shouting('a:name a:age', '-loadKey') AS (id, name, age);
rows = FOREACH people GENERATE name;
STORE rows INTO 'differences/subclass';

-- A stored null is not zero.
SET pig.hbase.caster HBaseBinaryConverter;
rows = LOAD 'hbase://$NAMESPACE:binary' USING HBaseStorage('a:i a:l a:f a:d a:b a:s', '-loadKey')
    AS (id:int, i:int, l:long, f:float, d:double, b:boolean, s:chararray);
STORE rows INTO 'differences/binary';

-- A row that is put just after its deletion is kept. The LOAD waits for the STORE.
changes = LOAD 'changes.tsv' AS (id, time:long, deleted:boolean, value:chararray);
rows = FOREACH changes GENERATE 'renewed', FLATTEN({(true), (false)}), value;
STORE rows INTO 'hbase://$NAMESPACE:changes' USING HBaseStorage('b:value', '-includeTombstone');
rows = LOAD 'hbase://$NAMESPACE:changes' USING HBaseStorage('b:value', '-loadKey');
STORE rows INTO 'differences/renewed';
