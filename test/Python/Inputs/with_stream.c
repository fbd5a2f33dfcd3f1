//===- with_stream.c - XLA's CPU, with a stream as its GPU has ------------===//

#include "xla/ffi/api/c_api.h"

XLA_FFI_Handler *handler;
void *stream;

static XLA_FFI_Error *getStream(XLA_FFI_Stream_Get_Args *args) {
  args->stream = stream;
  return NULL;
}

/// Calls `handler`, and gives it `stream` if it asks for one.
XLA_FFI_Error *execute(XLA_FFI_CallFrame *frame) {
  XLA_FFI_Api api = *frame->api;
  api.XLA_FFI_Stream_Get = getStream;
  XLA_FFI_CallFrame copy = *frame;
  copy.api = &api;
  return handler(&copy);
}
