# What `camkit kit build .` does with gcc or clang, for those who would rather run make. With MSVC it is:
#   cl -nologo -MD -O2 -Z7 -W3 -utf-8 -std:c11 -LD kit.c -FeKIT_NAME.dll -link -DEBUG
machine := $(shell $(CC) -dumpmachine)
ifneq ($(findstring msvc,$(machine)),)
library := KIT_NAME.dll
else ifneq ($(findstring mingw,$(machine))$(findstring windows,$(machine)),)
library := KIT_NAME.dll
before := -static -Wl,-Bdynamic
after := -Wl,-Bstatic
else ifneq ($(findstring apple,$(machine)),)
library := libKIT_NAME.dylib
else
library := libKIT_NAME.so
usual := -fPIC
before := -Wl,--no-undefined,-Bsymbolic
after := -lm
endif

usual += -O2 -g -Wall
cpp := $(wildcard *.cpp *.cc *.cxx *.c++)
headers := $(wildcard *.h *.hpp *.hh *.hxx)
linker := $(if $(cpp),$(CXX) $(CXXFLAGS),$(CC)) $(CFLAGS)

build/$(library): $(patsubst %,build/$(machine)/%.o,$(cpp) $(wildcard *.c))
	$(linker) -shared -o $@ $^ $(before) $(LDFLAGS) $(LDLIBS) $(after)

build/$(machine)/%.o: % $(headers)
	mkdir -p $(@D)
	$(if $(filter %.c,$<),$(CC) $(usual) $(CFLAGS),$(CXX) $(usual) $(CXXFLAGS)) $(CPPFLAGS) -c -o $@ $<
