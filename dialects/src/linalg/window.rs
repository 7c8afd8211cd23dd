//! The convolutions and poolings that have strides and dilations.

use irdl_ir::prelude::*;

use super::ElementwiseKind::{self, Add, MaxSigned, MaxUnsigned, MinSigned, MinUnsigned};
use super::einsum::Einsum;
use super::formula::{Formula, MULTIPLY_ADD, Payload, QUANTIZED_MULTIPLY_ADD};
use super::implicit::*;
use super::structured::payload_in;
use super::syntax::{imply_payload, memoize_maps};
use super::{IteratorType, TypeFn};

/// What the name of a [`WindowOp`] says.
pub struct WindowSpec {
    einsum: Einsum,
    formula: Formula,
    conversion: TypeFn,
}

impl WindowSpec {
    fn payload(&self) -> Payload {
        Payload { input_count: self.einsum.input_count(), formula: self.formula, conversion: self.conversion }
    }

    /// The numbers of `strides` or `dilations`, if there is one for each window.
    fn steps(&self, cx: &Context, steps: DenseElementsAttr) -> Option<Vec<i64>> {
        let ty = steps.ty(cx);
        let count = self.einsum.window_count() as i64;
        (ty.shape(cx)? == [count] && ty.element_type(cx) == Type::I64).then(|| steps.integers(cx))?
    }

    fn maps(&self, cx: &Context, steps: [Option<DenseElementsAttr>; 2]) -> List<AffineMap> {
        let [strides, dilations] =
            steps.map(|steps| steps.and_then(|it| self.steps(cx, it)).unwrap_or_default());
        self.einsum.maps(cx, &strides, &dilations)
    }
}

const fn convolution(einsum: &'static str) -> WindowSpec {
    WindowSpec { einsum: Einsum(einsum), formula: MULTIPLY_ADD, conversion: TypeFn::CastSigned }
}

const fn quantized(einsum: &'static str) -> WindowSpec {
    WindowSpec { formula: QUANTIZED_MULTIPLY_ADD, ..convolution(einsum) }
}

const fn pooling(einsum: &'static str, function: ElementwiseKind) -> WindowSpec {
    let is_unsigned = matches!(function, MaxUnsigned | MinUnsigned);
    WindowSpec {
        einsum: Einsum(einsum),
        formula: Formula::Binary(function, &Formula::Output, &Formula::Converted(0)),
        conversion: if is_unsigned { TypeFn::CastUnsigned } else { TypeFn::CastSigned },
    }
}

const NCW: &str = "ncwW: nc[wW], W -> ncw";
const NWC: &str = "nwcW: n[wW]c, W -> nwc";
const NCHW: &str = "nchwHW: nc[hH][wW], HW -> nchw";
const NHWC: &str = "nhwcHW: n[hH][wW]c, HW -> nhwc";
const NDHWC: &str = "ndhwcDHW: n[dD][hH][wW]c, DHW -> ndhwc";

/// An op that slides a window over its first input, and accumulates into its output.
///
/// The inputs are the data, the filter and, if quantized, their zero points. A pooling uses only the filter's shape.
///
/// The names list the dimensions: batch (N), group (G), channel (C), output channel (F), channel multiplier
/// (M), depth (D), height (H) and width (W).
#[irdl_op(
    verify,
    format($common),
    spec_type = WindowSpec,
    family(
        /// A convolution of NWC data with WCF filters.
        Conv1DNwcWcfOp(name = "linalg.conv_1d_nwc_wcf", spec = convolution("nwfWC: n[wW]C, WCf -> nwf")),
        /// A convolution of NCW data with FCW filters.
        Conv1DNcwFcwOp(name = "linalg.conv_1d_ncw_fcw", spec = convolution("nfwCW: nC[wW], fCW -> nfw")),
        /// A convolution of NHWC data with HWCF filters.
        Conv2DNhwcHwcfOp(name = "linalg.conv_2d_nhwc_hwcf",
            spec = convolution("nhwfHWC: n[hH][wW]C, HWCf -> nhwf")),
        /// A convolution of NHWC data with FHWC filters.
        Conv2DNhwcFhwcOp(name = "linalg.conv_2d_nhwc_fhwc",
            spec = convolution("nhwfHWC: n[hH][wW]C, fHWC -> nhwf")),
        /// A quantized convolution of NHWC data with HWCF filters.
        Conv2DNhwcHwcfQOp(name = "linalg.conv_2d_nhwc_hwcf_q",
            spec = quantized("nhwfHWC: n[hH][wW]C, HWCf, (), () -> nhwf")),
        /// A quantized convolution of NHWC data with FHWC filters.
        Conv2DNhwcFhwcQOp(name = "linalg.conv_2d_nhwc_fhwc_q",
            spec = quantized("nhwfHWC: n[hH][wW]C, fHWC, (), () -> nhwf")),
        /// A quantized convolution of NCHW data with FCHW filters.
        Conv2DNchwFchwQOp(name = "linalg.conv_2d_nchw_fchw_q",
            spec = quantized("nfhwCHW: nC[hH][wW], fCHW, (), () -> nfhw")),
        /// A convolution of NCHW data with FCHW filters.
        Conv2DNchwFchwOp(name = "linalg.conv_2d_nchw_fchw",
            spec = convolution("nfhwCHW: nC[hH][wW], fCHW -> nfhw")),
        /// A grouped convolution of NGCHW data with FGCHW filters.
        Conv2DNgchwFgchwOp(name = "linalg.conv_2d_ngchw_fgchw",
            spec = convolution("ngfhwCHW: ngC[hH][wW], fgCHW -> ngfhw")),
        /// A grouped convolution of NGCHW data with GFCHW filters.
        Conv2DNgchwGfchwOp(name = "linalg.conv_2d_ngchw_gfchw",
            spec = convolution("ngfhwCHW: ngC[hH][wW], gfCHW -> ngfhw")),
        /// A grouped convolution of NHWGC data with GFHWC filters.
        Conv2DNhwgcGfhwcOp(name = "linalg.conv_2d_nhwgc_gfhwc",
            spec = convolution("nhwgfHWC: n[hH][wW]gC, gfHWC -> nhwgf")),
        /// A quantized grouped convolution of NHWGC data with GFHWC filters.
        Conv2DNhwgcGfhwcQOp(name = "linalg.conv_2d_nhwgc_gfhwc_q",
            spec = quantized("nhwgfHWC: n[hH][wW]gC, gfHWC, (), () -> nhwgf")),
        /// A quantized grouped convolution of NGCHW data with GFCHW filters.
        Conv2DNgchwGfchwQOp(name = "linalg.conv_2d_ngchw_gfchw_q",
            spec = quantized("ngfhwCHW: ngC[hH][wW], gfCHW, (), () -> ngfhw")),
        /// A convolution of NDHWC data with DHWCF filters.
        Conv3DNdhwcDhwcfOp(name = "linalg.conv_3d_ndhwc_dhwcf",
            spec = convolution("ndhwfDHWC: n[dD][hH][wW]C, DHWCf -> ndhwf")),
        /// A quantized convolution of NDHWC data with DHWCF filters.
        Conv3DNdhwcDhwcfQOp(name = "linalg.conv_3d_ndhwc_dhwcf_q",
            spec = quantized("ndhwfDHWC: n[dD][hH][wW]C, DHWCf, (), () -> ndhwf")),
        /// A convolution of NCDHW data with FCDHW filters.
        Conv3DNcdhwFcdhwOp(name = "linalg.conv_3d_ncdhw_fcdhw",
            spec = convolution("nfdhwCDHW: nC[dD][hH][wW], fCDHW -> nfdhw")),
        /// A depthwise convolution of NWC data with WC filters.
        DepthwiseConv1DNwcWcOp(name = "linalg.depthwise_conv_1d_nwc_wc",
            spec = convolution("nwcW: n[wW]c, Wc -> nwc")),
        /// A depthwise convolution of NCW data with CW filters.
        DepthwiseConv1DNcwCwOp(name = "linalg.depthwise_conv_1d_ncw_cw",
            spec = convolution("nwcW: nc[wW], cW -> ncw")),
        /// A depthwise convolution of NWC data with WCM filters.
        DepthwiseConv1DNwcWcmOp(name = "linalg.depthwise_conv_1d_nwc_wcm",
            spec = convolution("nwcmW: n[wW]c, Wcm -> nwcm")),
        /// A depthwise convolution of NHWC data with HWC filters.
        DepthwiseConv2DNhwcHwcOp(name = "linalg.depthwise_conv_2d_nhwc_hwc",
            spec = convolution("nhwcHW: n[hH][wW]c, HWc -> nhwc")),
        /// A depthwise convolution of NCHW data with CHW filters.
        DepthwiseConv2DNchwChwOp(name = "linalg.depthwise_conv_2d_nchw_chw",
            spec = convolution("nhwcHW: nc[hH][wW], cHW -> nchw")),
        /// A quantized depthwise convolution of NHWC data with HWC filters.
        DepthwiseConv2DNhwcHwcQOp(name = "linalg.depthwise_conv_2d_nhwc_hwc_q",
            spec = quantized("nhwcHW: n[hH][wW]c, HWc, (), () -> nhwc")),
        /// A depthwise convolution of NHWC data with HWCM filters.
        DepthwiseConv2DNhwcHwcmOp(name = "linalg.depthwise_conv_2d_nhwc_hwcm",
            spec = convolution("nhwcmHW: n[hH][wW]c, HWcm -> nhwcm")),
        /// A quantized depthwise convolution of NHWC data with HWCM filters.
        DepthwiseConv2DNhwcHwcmQOp(name = "linalg.depthwise_conv_2d_nhwc_hwcm_q",
            spec = quantized("nhwcmHW: n[hH][wW]c, HWcm, (), () -> nhwcm")),
        /// A depthwise convolution of NDHWC data with DHWC filters.
        DepthwiseConv3DNdhwcDhwcOp(name = "linalg.depthwise_conv_3d_ndhwc_dhwc",
            spec = convolution("ndhwDHWc: n[dD][hH][wW]c, DHWc -> ndhwc")),
        /// A depthwise convolution of NCDHW data with CDHW filters.
        DepthwiseConv3DNcdhwCdhwOp(name = "linalg.depthwise_conv_3d_ncdhw_cdhw",
            spec = convolution("ndhwDHWc: nc[dD][hH][wW], cDHW -> ncdhw")),
        /// A depthwise convolution of NDHWC data with DHWCM filters.
        DepthwiseConv3DNdhwcDhwcmOp(name = "linalg.depthwise_conv_3d_ndhwc_dhwcm",
            spec = convolution("ndhwmDHWc: n[dD][hH][wW]c, DHWcm -> ndhwcm")),
        /// The sum of each window of NHWC data.
        PoolingNhwcSumOp(name = "linalg.pooling_nhwc_sum", spec = pooling(NHWC, Add)),
        /// The sum of each window of NCHW data.
        PoolingNchwSumOp(name = "linalg.pooling_nchw_sum", spec = pooling(NCHW, Add)),
        /// The maximum of each window of NHWC data.
        PoolingNhwcMaxOp(name = "linalg.pooling_nhwc_max", spec = pooling(NHWC, MaxSigned)),
        /// The unsigned maximum of each window of NHWC data.
        PoolingNhwcMaxUnsignedOp(name = "linalg.pooling_nhwc_max_unsigned",
            spec = pooling(NHWC, MaxUnsigned)),
        /// The maximum of each window of NCHW data.
        PoolingNchwMaxOp(name = "linalg.pooling_nchw_max", spec = pooling(NCHW, MaxSigned)),
        /// The minimum of each window of NHWC data.
        PoolingNhwcMinOp(name = "linalg.pooling_nhwc_min", spec = pooling(NHWC, MinSigned)),
        /// The unsigned minimum of each window of NHWC data.
        PoolingNhwcMinUnsignedOp(name = "linalg.pooling_nhwc_min_unsigned",
            spec = pooling(NHWC, MinUnsigned)),
        /// The sum of each window of NWC data.
        PoolingNwcSumOp(name = "linalg.pooling_nwc_sum", spec = pooling(NWC, Add)),
        /// The sum of each window of NCW data.
        PoolingNcwSumOp(name = "linalg.pooling_ncw_sum", spec = pooling(NCW, Add)),
        /// The maximum of each window of NWC data.
        PoolingNwcMaxOp(name = "linalg.pooling_nwc_max", spec = pooling(NWC, MaxSigned)),
        /// The unsigned maximum of each window of NWC data.
        PoolingNwcMaxUnsignedOp(name = "linalg.pooling_nwc_max_unsigned", spec = pooling(NWC, MaxUnsigned)),
        /// The maximum of each window of NCW data.
        PoolingNcwMaxOp(name = "linalg.pooling_ncw_max", spec = pooling(NCW, MaxSigned)),
        /// The minimum of each window of NWC data.
        PoolingNwcMinOp(name = "linalg.pooling_nwc_min", spec = pooling(NWC, MinSigned)),
        /// The unsigned minimum of each window of NWC data.
        PoolingNwcMinUnsignedOp(name = "linalg.pooling_nwc_min_unsigned", spec = pooling(NWC, MinUnsigned)),
        /// The sum of each window of NDHWC data.
        PoolingNdhwcSumOp(name = "linalg.pooling_ndhwc_sum", spec = pooling(NDHWC, Add)),
        /// The maximum of each window of NDHWC data.
        PoolingNdhwcMaxOp(name = "linalg.pooling_ndhwc_max", spec = pooling(NDHWC, MaxSigned)),
        /// The minimum of each window of NDHWC data.
        PoolingNdhwcMinOp(name = "linalg.pooling_ndhwc_min", spec = pooling(NDHWC, MinSigned)),
    )
)]
pub struct WindowOp {
    common: Fields<ImplicitFields>,
    /// How far the window moves in each of its dimensions; by default 1.
    strides: Option<Prop<DenseElementsAttr>>,
    /// How far apart the window's elements are in each of its dimensions; by default 1.
    dilations: Option<Prop<DenseElementsAttr>>,
}

impl WindowOp {
    fn verify(self, ir: &Ir) -> Verified {
        let spec = self.spec(ir);
        for (name, steps) in [("strides", self.strides(ir)), ("dilations", self.dilations(ir))] {
            let are_positive = |steps: Vec<i64>| steps.iter().all(|&step| step > 0);
            ensure!(
                steps.is_none_or(|steps| spec.steps(ir, steps).is_some_and(are_positive)),
                "needs a tensor<{}xi64> of positive numbers as `{name}`",
                spec.einsum.window_count()
            );
        }
        Ok(())
    }
}

impl Implicit for WindowOp {
    fn implied(self, ir: &Ir) -> Payload {
        self.spec(ir).payload()
    }

    fn complete(parser: &mut OpParser<'_>, slots: PayloadSlots) -> ParseResult {
        let spec = Self::parsed_spec(parser);
        let steps = [Self::STRIDES, Self::DILATIONS].map(|slot| parser.get(slot));
        memoize_maps(parser, spec.maps(parser.context(), steps))?;
        imply_payload(parser, slots, spec.payload())
    }
}

impl Structured for WindowOp {
    fn indexing_maps(self, ir: &Ir) -> List<AffineMap> {
        self.spec(ir).maps(ir, [self.strides(ir), self.dilations(ir)])
    }

    fn iterator_types(self, ir: &Ir) -> List<IteratorType> {
        self.spec(ir).einsum.iterator_types()
    }

    fn payload(self, ir: &Ir) -> Block {
        payload_in(ir, self.region(ir))
    }
}
