#pragma once
#define SUPERINSTRUCTIONS(X)
