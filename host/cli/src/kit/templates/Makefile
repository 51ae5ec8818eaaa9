# What `camkit kit build .` does, for those who would rather run make.
build/libKIT_NAME.so: $(wildcard *.c *.h)
	mkdir -p build
	$(CC) -shared -fPIC -O2 -g -Wall -o $@ $(filter %.c,$^) -lm
