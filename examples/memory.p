% Sorts (TF0): after two cells of a memory are swapped, each holds the other's old value.
tff(memory_type, type, memory: $tType).
tff(address_type, type, address: $tType).
tff(value_type, type, value: $tType).
tff(load_type, type, load: (memory * address) > value).
tff(store_type, type, store: (memory * address * value) > memory).
tff(swap_type, type, swap: (memory * address * address) > memory).

tff(load_same, axiom, ![M: memory, A: address, V: value]: load(store(M, A, V), A) = V).
tff(load_other, axiom,
    ![M: memory, A: address, B: address, V: value]:
      (A != B => load(store(M, A, V), B) = load(M, B))).
tff(swap, definition,
    ![M: memory, A: address, B: address]:
      swap(M, A, B) = store(store(M, A, load(M, B)), B, load(M, A))).

tff(swapped, conjecture,
    ![M: memory, A: address, B: address]:
      (load(swap(M, A, B), A) = load(M, B) & load(swap(M, A, B), B) = load(M, A))).
