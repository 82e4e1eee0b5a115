-- Parts and supplier relationship
-- ordered
IMPORT '$SCRIPTS/tables.macro';
partsupp = load_partsupp();
part = load_part();
supplier = load_supplier();

wanted = FILTER part BY p_brand != 'Brand#45' AND NOT STARTSWITH(p_type, 'MEDIUM POLISHED')
    AND p_size IN (49, 14, 23, 45, 19, 3, 36, 9);
criticised = FILTER supplier BY s_comment MATCHES '.*Customer.*Complaints.*';
checked = JOIN partsupp BY ps_suppkey LEFT OUTER, criticised BY s_suppkey;
trusted = FILTER checked BY s_suppkey IS NULL;
offers = JOIN trusted BY ps_partkey, wanted BY p_partkey;
groups = GROUP offers BY (p_brand, p_type, p_size);
counts = FOREACH groups {
    suppliers = DISTINCT offers.ps_suppkey;
    GENERATE FLATTEN(group) AS (p_brand, p_type, p_size), COUNT(suppliers) AS supplier_cnt;
};
result = ORDER counts BY supplier_cnt DESC, p_brand, p_type, p_size;
STORE result INTO '$OUT/0';
