// Nothing is spilled: the driver allocates a function's registers, however many it declares.
