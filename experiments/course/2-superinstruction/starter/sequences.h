// Your superinstructions: at most two, each FUSED_2, FUSED_3 or FUSED_4. Replace this example.
#pragma once

#define SUPERINSTRUCTIONS(X) FUSED_2(X, move, move)
