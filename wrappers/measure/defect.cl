/* The device's side of measure/defect.h. The memory test and the burn pass their addresses, stores, results
 * and time through these, which do nothing unless --defect asks for it. */

/* Where the 16-byte vector with this index in a buffer really lies. */
FUNCTION uint defective_index(uint index)
{
#ifdef DEFECT_ADDRESS_LINE
    index &= ~(1u << (DEFECT_LINE - 4));
#endif
    return index;
}

/* What the 16 bytes at `address` hold once `words` are stored there. */
FUNCTION uint4 defective_store(ulong address, uint4 words)
{
#ifdef DEFECT_STUCK_BIT
    if (address / 16 == (ulong)DEFECT_ADDRESS / 16) {
        const uint word = LANE(uint, words, DEFECT_ADDRESS / 4 % 4);
        LANE(uint, words, DEFECT_ADDRESS / 4 % 4) = (word & ~(1u << DEFECT_BIT)) | (uint)DEFECT_VALUE
                                                                                       << DEFECT_BIT;
    }
#endif
    return words;
}

/* The lowest bit of one result of one item is wrong, in one round of one launch. */
FUNCTION float defective_result(float result, uint launch, uint unit, uint round)
{
#ifdef DEFECT_WRONG_RESULT
    if (launch == DEFECT_LAUNCH && unit == DEFECT_UNIT && round == 0 && get_local_id(0) == 5)
        return as_float(as_uint(result) ^ 1u);
#endif
    return result;
}

/* How much longer a unit takes over work that should take `ticks`. */
FUNCTION uint defective_delay(uint unit, uint ticks)
{
#ifdef DEFECT_SLOW_UNIT
    if (unit == DEFECT_UNIT)
        return (uint)((ulong)ticks * (DEFECT_PERCENT - 100) / 100);
#endif
    return 0;
}
