#pragma once

#define SUPERINSTRUCTIONS(X) \
    FUSED_4(X, get_element_32, imul_constant, get_element_32, idiv) FUSED_2(X, iadd, iadd_constant)
