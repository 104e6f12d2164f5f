/* Plays, saves and tests through the C library. */
#include <hullwright.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(holds) \
  do { \
    if (!(holds)) { \
      fprintf(stderr, "line %d: %s (%s)\n", __LINE__, #holds, hullwright_error()); \
      exit(1); \
    } \
  } while (0)

static HullwrightHandle world;

static void call(const char *json) { CHECK(hullwright_call(world, json, NULL) == HULLWRIGHT_OK); }

static void call_on_folder(const char *type, const char *folder) {
  char json[4096];
  snprintf(json, sizeof json, "{\"type\": \"%s\", \"folder\": \"%s\"}", type, folder);
  call(json);
}

static void print_hash(void) {
  const char *hash;
  call("{\"type\": \"get_state\"}");
  CHECK(hullwright_get_text(world, "/hash", &hash) == HULLWRIGHT_OK);
  puts(hash);
}

static void test(void) {
  const char *reply, *text;
  const uint8_t *bytes, garbage[] = {0xff, 0xff, 0xff};
  size_t length;
  int64_t number;
  double x;

  CHECK(hullwright_call(world, NULL, &reply) == HULLWRIGHT_BAD_ARGUMENT && !reply);
  CHECK(hullwright_call(world, "\"\xff\"", &reply) == HULLWRIGHT_BAD_ARGUMENT && strstr(hullwright_error(), "UTF-8"));
  CHECK(hullwright_call(world, "{", &reply) == HULLWRIGHT_FAILED && strstr(reply, "not JSON"));
  CHECK(hullwright_call(world, "{\"type\": \"spawn\", \"prototype\": \"Wal\", \"place\": [0, 0]}", NULL) == HULLWRIGHT_FAILED);
  CHECK(strstr(hullwright_error(), "did you mean `Wall`"));
  CHECK(hullwright_get_text(world, "/failure/refusal/meant", &text) == HULLWRIGHT_OK && !strcmp(text, "Wall"));
  CHECK(hullwright_get_int(world, "/failure/message", &number) == HULLWRIGHT_BAD_ARGUMENT);
  CHECK(hullwright_get_int(world, NULL, &number) == HULLWRIGHT_BAD_ARGUMENT);
  CHECK(hullwright_get_text(world, "/type", NULL) == HULLWRIGHT_BAD_ARGUMENT);
  CHECK(hullwright_call_bytes(world, NULL, 0, &bytes, &length) == HULLWRIGHT_BAD_ARGUMENT);
  CHECK(hullwright_call_bytes(world, garbage, sizeof garbage, &bytes, &length) == HULLWRIGHT_OK && length > 0);

  call("{\"type\": \"spawn\", \"prototype\": \"Wrench\", \"place\": [1.25, 0]}");
  call("{\"type\": \"step\"}");
  CHECK(hullwright_get_int(world, "/changes", &number) == HULLWRIGHT_OK && number == 2);
  CHECK(hullwright_get_number(world, "/changes/1/view/pose/place/position/0", &x) == HULLWRIGHT_OK && x == 1.25);

  CHECK(hullwright_close(world) == HULLWRIGHT_OK);
  CHECK(hullwright_open() != world);
  CHECK(hullwright_close(world) == HULLWRIGHT_STALE_HANDLE);
  CHECK(hullwright_call(world, "{}", &reply) == HULLWRIGHT_STALE_HANDLE);
  CHECK(hullwright_call(0, "{}", &reply) == HULLWRIGHT_STALE_HANDLE);
  puts("passed");
}

int main(int count, char **arguments) {
  CHECK(count > 1);
  world = hullwright_open();
  call("{\"type\": \"load_content\"}");
  if (!strcmp(arguments[1], "test")) {
    test();
  } else if (!strcmp(arguments[1], "open")) {
    call_on_folder("open", arguments[2]);
    call("{\"type\": \"step\", \"ticks\": 100}");
    print_hash();
  } else {
    call("{\"type\": \"play\"}");
    if (count > 2) call_on_folder("save", arguments[2]);
    else print_hash();
  }
  return 0;
}
