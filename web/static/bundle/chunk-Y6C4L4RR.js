import{j as e,k as t}from"./chunk-7PVRIMGB.js";var n=1e4;function c(){let[o,u]=e(!1);return t(()=>{let r=setTimeout(()=>u(!0),n);return()=>clearTimeout(r)},[]),o}export{c as a};
