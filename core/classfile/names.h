// The grammar of text in a class file: its encoding (JVMS 4.4.7), names (4.2) and descriptors (4.3).
// Each rule depends on the file's major version.
#pragma once

#include "core/classfile/classfile.h"

typedef enum NameForm : uint8_t {
    FORM_CLASS_NAME, // Array classes too.
    FORM_FIELD_NAME,
    FORM_METHOD_NAME,
    FORM_FIELD_DESCRIPTOR,
    FORM_METHOD_DESCRIPTOR,
} NameForm;

enum { MOST_DIMENSIONS = 255 };

bool names_legal_encoding(Bytes text, uint16_t version);

// For a legal method descriptor this also stores how many locals its parameters take.
bool names_legal(Bytes text, NameForm form, uint32_t *parameter_words);
