# What `camkit kit build .` does, for those who would rather run make.
usual := -fPIC -O2 -g -Wall
cpp := $(wildcard *.cpp *.cc *.cxx *.c++)
headers := $(wildcard *.h *.hpp *.hh *.hxx)
linker := $(if $(cpp),$(CXX) $(CXXFLAGS),$(CC)) $(CFLAGS)
ifeq ($(shell uname),Linux)
linker += -Wl,--no-undefined,-Bsymbolic
endif

build/libKIT_NAME.so: $(patsubst %,build/%.o,$(cpp) $(wildcard *.c))
	$(linker) -shared -o $@ $^ $(LDFLAGS) $(LDLIBS) -lm

build/%.o: % $(headers)
	mkdir -p build
	$(if $(filter %.c,$<),$(CC) $(usual) $(CFLAGS),$(CXX) $(usual) $(CXXFLAGS)) $(CPPFLAGS) -c -o $@ $<
