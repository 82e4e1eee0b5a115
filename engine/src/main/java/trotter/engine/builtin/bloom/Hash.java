package trotter.engine.builtin.bloom;

import java.util.Arrays;
import trotter.engine.vector.Words;

/** The two hash functions of Hadoop's Bloom filters, in the order of their codes there. */
enum Hash {
    /** Bob Jenkins's lookup3, which is in the public domain. */
    JENKINS {
        private static final int[] MIX = {4, 6, 8, 16, 19, 4};
        private static final int[] FINISH = {14, 11, 25, 16, 4, 14, 24};

        @Override
        int of(byte[] key, int seed) {
            int[] state = new int[3];
            Arrays.fill(state, 0xDEADBEEF + key.length + seed);
            for (int at = 0; at < key.length; at += 12) {
                for (int i = 0; i < 3; i++) {
                    state[i] += (int) Words.readUpTo(
                            key, Math.min(at + 4 * i, key.length), Math.max(0, Math.min(4, key.length - at - 4 * i)));
                }
                if (at + 12 < key.length) {
                    for (int i = 0; i < MIX.length; i++) {
                        int other = (i + 2) % 3;
                        state[i % 3] = (state[i % 3] - state[other]) ^ Integer.rotateLeft(state[other], MIX[i]);
                        state[other] += state[(i + 1) % 3];
                    }
                } else {
                    for (int i = 0; i < FINISH.length; i++) {
                        int other = state[(i + 1) % 3];
                        state[(i + 2) % 3] = (state[(i + 2) % 3] ^ other) - Integer.rotateLeft(other, FINISH[i]);
                    }
                }
            }
            return state[2];
        }
    },
    /** Austin Appleby's MurmurHash2, which is in the public domain, with the last bytes signed and in reverse. */
    MURMUR {
        private static final int MULTIPLIER = 0x5BD1E995;

        @Override
        int of(byte[] key, int seed) {
            int hash = seed ^ key.length;
            int tail = key.length & ~3;
            for (int at = 0; at < tail; at += 4) {
                int word = (int) Words.readUpTo(key, at, 4) * MULTIPLIER;
                hash = (hash * MULTIPLIER) ^ ((word ^ (word >>> 24)) * MULTIPLIER);
            }
            for (int at = tail; at < key.length; at++) {
                hash ^= key[at] << (8 * (key.length - 1 - at));
            }
            hash *= tail < key.length ? MULTIPLIER : 1;
            hash = (hash ^ (hash >>> 13)) * MULTIPLIER;
            return hash ^ (hash >>> 15);
        }
    };

    abstract int of(byte[] key, int seed);
}
