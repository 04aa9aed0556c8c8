#pragma once

#define SUPERINSTRUCTIONS(PAIR, TRIPLE, X) PAIR(X, get_field_32, get_field_32) TRIPLE(X, move, move, move)
