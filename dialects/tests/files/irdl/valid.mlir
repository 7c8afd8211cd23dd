irdl.dialect @cmath {
  irdl.type @complex {
    %0 = irdl.is f32
    %1 = irdl.is f64
    %2 = irdl.any_of(%0, %1)
    irdl.parameters(elem: %2)
  }
  irdl.attribute @tag { }
  irdl.operation @mul {
    %0 = irdl.any
    %1 = irdl.parametric @cmath::@complex<%0>
    %b = irdl.base "!builtin.integer"
    %c = irdl.base @cmath::@complex
    %r = irdl.region
    %s = irdl.region(%0) with size 1
    %t = irdl.region()
    irdl.operands(lhs: %1, rhs: variadic %1, o: optional %b)
    irdl.results(res: single %1)
    irdl.attributes {"a" = %0, "b" = %0}
  }
  irdl.operation @r {
    %0 = irdl.any
    %p = irdl.any
    %s = irdl.region(%0) with size 1
    irdl.regions(body: %s)
    irdl.attributes
  }
  irdl.operation @v {
    %0 = irdl.any
    irdl.operands(x: variadic %0)
  }
}
