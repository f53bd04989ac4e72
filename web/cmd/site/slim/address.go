package slim

// stackAddress is how Go's compiler mostly reaches a place in the frame: it widens the stack pointer, adds an offset in
// 64 bits, and narrows the sum again.
var stackAddress = []byte{opLocalGet, opI64ExtendU, opI64Const, opI64Add, opI32Wrap}

// shortened returns the code with each such offset moved into the load or store that uses it, and with no nop.
func (c code) shortened() (short code) {
	for ; len(c) > 0; c = c[1:] {
		if c[0].op() == opNop {
			continue
		}
		short = append(short, c[0])
		if !c.startsWith(stackAddress...) || len(c[2]) > 4 || c[2][len(c[2])-1] >= 0x40 { // large or negative
			continue
		}
		if user := c[len(stackAddress):].userOfAddress(); user != nil {
			r := reader{rest: (*user)[1:]}
			align, offset := r.number(), r.number()
			*user = appendNumber(appendOp(nil, user.op(), align), offset+c[2].number())
			c = c[len(stackAddress)-1:]
		}
	}
	return short
}

// userOfAddress finds the load or store that takes the value on top of the stack as its address, or gives up.
func (c code) userOfAddress() *instruction {
	above := 0
	for i, in := range c {
		switch op := in.op(); {
		case isLoad(op) && above == 0, isStore(op) && above == 1:
			return &c[i]
		case operands(op) < 0 || operands(op) > above:
			return nil
		default:
			above += 1 - operands(op)
		}
	}
	return nil
}
