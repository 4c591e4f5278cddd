/* Lets the processes that run a machine's devices together do one thing in turn. A process that dies gives
 * its turn up. */
#pragma once

/* Call it before forking those processes. Until then, taking a turn does nothing. */
void br_turns_share(void);

/* Waits until no other has its turn, or for an interrupt. */
void br_turn_take(void);
void br_turn_give_up(void);
