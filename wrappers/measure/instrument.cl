/* What the code that instrument.c adds to a program calls. It lets one group count the turns of its loops,
 * and skip some of them. */

/* As in instrument.h. */
#define BR_MOST_LOOPS 32000
#define BR_LOSE_ITEMS BR_MOST_LOOPS
typedef struct {
    uint place, loop, shift;
    uint group, visits;
    uint turns[BR_MOST_LOOPS];
} BrCutRecord;

/* An item's own state. */
typedef struct {
    __global BrCutRecord *record;
    uint chosen, loop, shift, turn;
} BrItemCut;

/* A function that was not given the state finds this in its place, and so stays whole. */
enum {
    br_cut
};
#define BR_CUT ((BrItemCut *)br_cut)

FUNCTION void br_begin_cut(BrItemCut *cut, __global BrCutRecord *record)
{
    const uint group = (uint)(get_group_id(1) * get_num_groups(0) + get_group_id(0));
    cut->record = record;
    cut->chosen = group == mul_hi(record->place, (uint)(get_num_groups(0) * get_num_groups(1)));
    cut->loop = record->loop;
    cut->shift = record->shift;
    cut->turn = 0;
    if (cut->chosen) {
        atomic_inc(&record->visits);
        record->group = group;
    }
}

/* Items that take the same turns skip the same ones, so barriers and shuffles stay legal. */
FUNCTION bool br_skips_turn(BrItemCut *cut, uint loop)
{
    if (!cut || !cut->chosen || loop >= BR_MOST_LOOPS)
        return false;
    atomic_inc(&cut->record->turns[loop]);
    return loop == cut->loop && (cut->turn++ >> cut->shift & 1) == 0;
}

FUNCTION bool br_loses_items(const BrItemCut *cut)
{
    return cut && cut->chosen && cut->loop == BR_LOSE_ITEMS;
}

/* An item that is lost does its neighbour's work in place of its own, and so still reaches every barrier. */
FUNCTION uint br_local_id(const BrItemCut *cut, uint dimension)
{
    const uint id = (uint)get_local_id(dimension);
    return dimension == 0 && br_loses_items(cut) ? min(id | 1, (uint)get_local_size(0) - 1) : id;
}

/* A variable that a skipped turn leaves unset must not become a wild index, nor let the compiler assume that
 * the turn was taken. */
FUNCTION void br_clear(uchar *bytes, uint count)
{
#ifdef __CUDACC__
    memset(bytes, 0, count);
#else
    for (uint i = 0; i < count; i++)
        bytes[i] = 0;
#endif
}

#undef get_local_id
#undef get_global_id
#ifdef __CUDACC__
#define get_local_id(d) br_local_id(BR_CUT, d)
#else
#define get_local_id(d) ((size_t)br_local_id(BR_CUT, d))
#endif
#define get_global_id(d) (get_group_id(d) * get_local_size(d) + get_local_id(d))

#define BR_BEGIN_CUT                                                                                         \
    BrItemCut br_item_cut, *const br_cut = &br_item_cut;                                                     \
    br_begin_cut(br_cut, br_record);                                                                         \
    if (get_local_size(0) == 1 && br_loses_items(br_cut))                                                    \
        return;
