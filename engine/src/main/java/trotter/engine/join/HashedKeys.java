package trotter.engine.join;

import trotter.engine.key.KeyTable;

/** Keys of any kind, in a hash table. */
record HashedKeys(KeyTable table) implements KeyIndex {
    @Override
    public int size() {
        return table.size();
    }

    @Override
    public long bytes() {
        return table.bytes();
    }

    @Override
    public Finder finder() {
        KeyTable.Finder finder = table.finder();
        return (keys, rows, numbers) -> {
            finder.find(keys, numbers);
            return present(numbers, keys.size(), rows);
        };
    }

    private static int present(int[] numbers, int size, int[] rows) {
        int count = 0;
        for (int row = 0; row < size; row++) {
            int number = numbers[row];
            rows[count] = row;
            numbers[count] = number;
            count += ~number >>> 31;
        }
        return count;
    }
}
